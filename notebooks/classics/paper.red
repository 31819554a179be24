;redcode-94
;name Paper
;author Corebook
;strategy A replicator: it spreads faster than bombs can kill it. It beats stone, and loses to scanners.
step    EQU 2365
        SPL 1
        SPL 1
silk    SPL @0, step
        MOV }silk, >silk
        MOV bomb, >1777
bomb    DAT <2667, <5334

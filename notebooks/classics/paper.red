;redcode-94
;name Paper
;author Corebook
;strategy A replicator: it spreads faster than bombs can kill it. It beats stone, and loses to scanners.
step    EQU 2365
leap    EQU 3421
        SPL 1           ; make 8 processes, which run each line below in step
        SPL 1
        SPL 1
front   SPL @0, step    ; send 8 new processes to where the copy will be,
        MOV }front, >front ; and copy 8 lines there before they run
        MOV bomb, >1777
        MOV {front, <back ; make a second copy, backwards,
back    JMP @0, leap    ; and move into it
bomb    DAT <2667, <5334 ; it harms imps too

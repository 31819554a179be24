;redcode-94
;name P-switcher
;author Corebook
;strategy Holds a stone and a paper. It remembers in P-space which one it played,
;strategy keeps it after a win, and tries the other after a loss or a tie.
step    EQU 2588
memory  EQU 1           ; our cell of P-space; cell 0 holds the last result
result  LDP.AB #0, #0   ; 1 if we alone survived the last round
choice  LDP.AB #memory, #0
        SEQ.AB #1, result
        ADD.AB #1, choice
        MOD.AB #2, choice
        STP.B choice, #memory
        JMZ paper, choice

stone   SPL #0
throw   MOV bomb, step-1
        ADD #step, throw
        JMP throw
bomb    DAT #1, #1

paper   SPL 1
        SPL 1
        SPL 1
front   SPL @0, 2365
        MOV }front, >front
        MOV spike, >1777
        MOV {front, <back
back    JMP @0, 3421
spike   DAT <2667, <5334

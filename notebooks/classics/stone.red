;redcode-94
;name Stone
;author Corebook
;strategy A bomber: small, fast and blind. It beats scanners, and loses to paper.
step    EQU 2588        ; a multiple of 4, so that no bomb hits the three lines of the loop
        SPL #0          ; keep adding processes, so that one hit is not the end
throw   MOV bomb, step-1
        ADD #step, throw
        JMP throw
bomb    DAT #1, #1

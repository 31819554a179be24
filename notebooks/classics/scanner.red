;redcode-94
;name scanner
;author Corebook
;strategy A bomber: small, fast and blind. It beats scanners, and loses to paper.
step    EQU 3044
loop    ADD #step, bomb
        MOV bomb, @bomb
        JMP loop
bomb    DAT #0, #0

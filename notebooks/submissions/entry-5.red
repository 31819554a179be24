;redcode-94
;name Own Goal
;strategy A sample of a bomber whose step hits its own code.
loop    ADD #421, bomb
        MOV bomb, @bomb
        JMP loop
bomb    DAT #0, #0

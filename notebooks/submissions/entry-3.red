;redcode-94
;name Typo
;strategy A sample of a file that does not assemble.
loop    ADD #4, bomb
        MOVE bomb, @bomb
        JMP loop
bomb    DAT #0, #0

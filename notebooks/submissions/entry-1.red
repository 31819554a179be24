;redcode-94
;name Long Stride
;strategy A dwarf with a step that spreads its bombs early.
loop    ADD #3364, bomb
        MOV bomb, @bomb
        JMP loop
bomb    DAT #0, #0

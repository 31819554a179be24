;redcode-94
;name Dwarf
;author A. K. Dewdney
;strategy Sits still and drops a DAT on every fourth cell, which misses its own code.
step    EQU 4
loop    ADD #step, bomb ; aim further on
        MOV bomb, @bomb ; copy the bomb to where its B-field points
        JMP loop
bomb    DAT #0, #0

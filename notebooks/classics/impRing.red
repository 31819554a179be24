;redcode-94
;name Imp Ring
;author Corebook
;strategy Three imps a third of the core apart, each of which writes the next one's instruction.
;assert (CORESIZE + 1) % 3 == 0
step    EQU ((CORESIZE + 1) / 3) ; three steps go round the core and one cell further
        SPL wait        ; start three processes, in the order of the ring
        SPL second
        JMP imp
second  JMP imp + step
wait    NOP 0
        JMP imp + 2*step
imp     MOV.I #0, step

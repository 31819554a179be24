;redcode-94
;name Quickscan
;author Corebook
;strategy Spends its first 20 cycles looking at 40 cells, with no loop to slow it down,
;strategy to catch a long warrior before it has set up. Then it goes on as a dwarf.
;assert CORESIZE >= 8000
gap     EQU 95
step    EQU 3364
i       FOR 20
        SEQ.I found + 4*gap*i, found + 4*gap*i + gap ; empty cells are alike, so a difference means code
        MOV.AB #4*gap*i, found
        ROF
found   JMZ dwarf, #0   ; nothing seen
        SNE.I -100, @found ; if the first cell of the pair is empty, it was the second
        ADD #gap, found
        ADD #60, found
blast   MOV bomb, <found ; bomb 60 cells on each side
        MOV bomb, <found
        MOV bomb, <found
        DJN blast, #40
dwarf   ADD #step, bomb
        MOV bomb, @bomb
        JMP dwarf
bomb    DAT #0, #0

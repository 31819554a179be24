;redcode-kdk
;name Gnom 4
;author Corebook
;strategy Drops a DAT on every fourth cell, and just misses its own three instructions.
;strategy Our own program after the description in "Krieg der Kerne", not the original.
step    EQU 4
        ADD #step 3     ; aim further on
        MOV #0 @2       ; in kdk this writes a whole DAT 0
        JMP -2
        DAT 0           ; where the last bomb fell, counted from here

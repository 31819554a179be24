;redcode-86
;name Gnom
;author A. K. Dewdney
;strategy The dwarf of the Amiga manual: it sits still and drops a DAT on every fifth cell.
step    EQU 5
        DAT -1          ; where the last bomb fell, counted from here
start   ADD #step, -1   ; aim further on
        MOV #0, @-2     ; in '86 this writes a whole DAT 0
        JMP -2

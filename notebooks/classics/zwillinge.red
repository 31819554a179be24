;redcode-84
;name Zwillinge
;author A. K. Dewdney
;strategy The twins of the Amiga manual: it copies itself 100 cells ahead and moves there.
;strategy It needs the CMP of 1984, which skips if its operands differ.
        DAT 0           ; the cell to copy
        DAT 99          ; where to put it
start   MOV @-2, @-1
        CMP -3, #9      ; was that the last of the ten?
        JMP 4           ; yes: leave the loop
        ADD #1, -5      ; no: advance both pointers
        ADD #1, -5
        JMP -5
        MOV #99, 93     ; reset the copy's second pointer
        JMP 93          ; and enter the copy

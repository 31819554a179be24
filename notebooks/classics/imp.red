;redcode-94
;name Imp
;author A. K. Dewdney
;strategy Copies itself one cell ahead, and runs the copy. Hard to kill, but it kills nobody.
        MOV 0, 1

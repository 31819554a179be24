;redcode-86
;name Knirps
;author A. K. Dewdney
;strategy The imp of the Amiga manual: it copies itself one cell ahead, and runs the copy.
        MOV 0, 1

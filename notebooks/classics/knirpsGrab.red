;redcode-86
;name Knirps-Grab
;author the Amiga "Core Wars" manual
;strategy The imp trap: it keeps wiping the cell through which a Knirps must arrive.
        MOV #0, -1
        JMP -1

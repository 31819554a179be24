;redcode-86
;name Knirps-Kanone
;author the Amiga "Core Wars" manual
;strategy The imp cannon: it starts one Knirps after another.
start   SPL 2           ; a new process runs the Knirps below
        JMP -1
        MOV 0, 1

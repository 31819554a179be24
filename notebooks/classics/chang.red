;redcode-86
;name Chang
;author Corebook
;strategy Three programs at once: an imp trap behind, a bomber, and an imp cannon in front.
;strategy Our own program of the kind that came second in 1986, not Morrison Chang's original.
step    EQU 20
trap    MOV #0, -1      ; wipe the cell through which an imp must arrive
        JMP trap
start   SPL trap
        SPL cannon
bomber  SUB #step, aim  ; bomb backwards, away from our imps
        MOV #0, @aim
        JMP bomber
aim     DAT 10
cannon  SPL knirps
        JMP cannon
knirps  MOV 0, 1

;redcode-86
;name Chang 2
;author Corebook
;strategy An imp trap behind, a bomber, and an imp cannon in front. The cannon fires only
;strategy now and then, so that its imps leave time for the trap and the bomber.
;strategy Our own program of the kind that came second in 1986, not Morrison Chang's original.
step    EQU 3839
salvo   EQU 40
trap    MOV #0, -1      ; wipe the cell through which an imp must arrive
        JMP trap
start   SPL trap
reload  MOV #salvo, count
bomber  SUB #step, aim
        MOV #0, @aim
        DJN bomber, count
cannon  SPL knirps      ; one imp after each salvo of bombs
        JMP reload
aim     DAT 0
count   DAT 0
knirps  MOV 0, 1

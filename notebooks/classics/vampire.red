;redcode-94
;name Vampire
;author Corebook
;strategy Scatters jumps that lead into a pit, where the enemy's processes multiply uselessly.
;strategy Then it wipes the core, pit and all.
step    EQU 815
bites   EQU 520
past    EQU (pit - fang)
        ORG bite
fang    JMP pit, 0      ; its B-field says where it will land
stride  DAT -step, step
bite    ADD.F stride, fang ; land further on, and lengthen the way back by as much
        MOV fang, @fang
        DJN bite, #bites
        MOV.AB #past + 4, fang ; from now on it is the pointer of the wipe
wipe    MOV bomb, >fang
        JMP wipe
bomb    DAT 0, past     ; on landing on fang, this sends the wipe on into the pit
pit     SPL 1           ; the captives double at every step
        SPL pit
        SPL pit
        JMP pit

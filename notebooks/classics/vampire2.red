;redcode-94
;name Vampire 2
;author Corebook
;strategy A vampire that beats paper: it looks before it bites, and stuns with SPL
;strategy whatever has escaped the pit. Then it wipes the core, pit and all.
step    EQU 4592
bites   EQU 20
past    EQU (last - aim + 1)
        ORG look
aim     DAT 1, past     ; the pointer of the stun and of the wipe
fang    JMP pit, 0      ; its B-field says where it will land
look    ADD.F stride, fang ; look further on, and lengthen the way back by as much
        JMZ.F look, @fang
        MOV fang, @fang
        DJN look, #bites
stun    MOV pit, >aim
        MOV pit, >aim
        MOV pit, >aim
        JMN.A stun, aim ; the lap ends when an SPL lands on aim
wipe    MOV bomb, >aim
        JMP wipe
stride  DAT -step, step
bomb    DAT 0, pit - aim ; on landing on aim, this sends the wipe on into the pit
pit     SPL #0, past    ; the captives double at every step
        SPL pit
        SPL pit
        SPL pit
last    JMP pit

;redcode-94
;name Broom
;strategy A core clear that wipes two cells in three turns.
        ORG wipe
aim     DAT 0, 5
wipe    MOV bomb, >aim
        MOV bomb, >aim
        JMP wipe
bomb    DAT 0, 5

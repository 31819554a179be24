;redcode-94
;name Clear
;author Corebook
;strategy A core clear: it wipes every cell in turn, so nothing that sits still survives.
        ORG wipe
aim     DAT 0, 4        ; the next cell to wipe
wipe    MOV bomb, >aim
        JMP wipe
bomb    DAT 0, 4        ; on landing on aim, this starts the next lap just past our code

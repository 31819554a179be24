;redcode-94
;name Clear
;author Corebook
;strategy A core clear: it wipes every cell in turn, so nothing that sits still survives.
        ORG start
gate    DAT 0, 20
start   MOV bomb, >gate
        JMP start
bomb    DAT 0, 20

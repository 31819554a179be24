;redcode-86
;name Mausefalle
;author Corebook
;strategy The mousetrap: it turns all the code it finds into traps, which soak up the
;strategy 64 processes of the mice. After two laps of the core it wipes everything.
;strategy Our own program of the kind that the Amiga manual describes, not the original.
first   EQU 3900
start   JMZ start, <aim ; look backwards: empty core has 0 in its B-field
        MOV back, @aim  ; found something: write the two lines of a trap over it
        MOV stun, <aim
        JMN start, flag ; a lap ends when a trap lands on our own flag
        MOV #1, flag
        MOV bomb, aim
        DJN start, laps
wipe    MOV bomb, <aim
        MOV bomb, <aim
        JMP wipe
laps    DAT 2
stun    SPL 0           ; the trap: it splits for ever, and does nothing else
back    JMP -1
bomb    DAT start-aim   ; copied to aim, this makes it skip our own code
aim     DAT -first
        DAT 0           ; room for the trap that lands on the flag
flag    DAT 1

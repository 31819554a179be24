;redcode-94
;name Big Steps
;strategy A sample of a copy: Long Stride with other labels.
again   ADD #3364, rock
        MOV rock, @rock
        JMP again
rock    DAT #0, #0

;redcode-94
;name Idler
;strategy Waits for the enemy to make a mistake.
        JMP 0

//go:build !purego

#include "textflag.h"

// A block is 256 bytes: eight pairs of registers, at R6.
#define EACH_PAIR(MOVE) MOVE(0); MOVE(32); MOVE(64); MOVE(96); MOVE(128); MOVE(160); MOVE(192); MOVE(224)

#define READ(offset) FLDPQ offset(R6), (F1, F2)

#define UPDATE(offset) \
	READ(offset);      \
	VSUB  V0.D2, V1.D2, V1.D2; \
	VSUB  V0.D2, V2.D2, V2.D2; \
	FSTPQ (F1, F2), offset(R6)

// func passVector(words *uint64, blocks, read, updated, columnStep, blockStep int)
TEXT ·passVector(SB), NOSPLIT, $0-48
	MOVD  words+0(FP), R0
	MOVD  blocks+8(FP), R1
	MOVD  read+16(FP), R2
	MOVD  updated+24(FP), R3
	MOVD  columnStep+32(FP), R4
	MOVD  blockStep+40(FP), R5
	VMOVI $255, V0.B16         // -1 in every lane

block:
	MOVD R0, R6
	MOVD R2, R7
	CBZ  R7, readDone

readColumn:
	EACH_PAIR(READ)
	ADD  R4, R6
	SUBS $1, R7
	BNE  readColumn

readDone:
	MOVD R3, R7
	CBZ  R7, updatedDone

updatedColumn:
	EACH_PAIR(UPDATE)
	ADD  R4, R6
	SUBS $1, R7
	BNE  updatedColumn

updatedDone:
	ADD  R5, R0
	SUBS $1, R1
	BNE  block
	RET

// Estelle (ISO 9074), with the Pascal (ISO 7185) in it.
//
// A file is a `heading` and then `part`s and `transition`s up to `end.`; a `bodyHead` opens the
// same again up to `end;`. The reader asks for them one at a time, as it does for Ambit.g4.
// A file that binds what a specification leaves open is a sequence of `local`s.
// What Ambit leaves out of Pascal is still parsed, so that the message can name it.
//
// lib/Parse/Estelle/PascalScanner.cpp makes the tokens, from keywords in any letter case.
grammar Estelle;

tokens { Word, Text, Number }

// Entry points

heading : 'specification' id moduleClass? ';' option* ;
option : 'default' discipline ';' | 'timescale' id ';' ;

part
  : local | channel | header | bodyHead
  | 'ip' points+
  | 'modvar' children+=variables+
  | 'state' ids ';'
  | 'stateset' stateSet+
  ;

group : 'initialize' | 'trans' ;
transition : clause* (local+ ('name' title=id ':')?)? compound ';'? ;

bodyEnd : 'end' ';' ;
fileEnd : 'end' '.' EOF ;

// Modules

channel : 'channel' id '(' id ',' id ')' ';' messages+ ;
messages : 'by' ids ':' message+ ;
message : id parameters? ';' ;

header
  : 'module' id (moduleClass parameters? | parameters moduleClass?)? ';'
    ('ip' points+ | 'export' variables+)* 'end' ';'
  ;
moduleClass : 'systemprocess' | 'systemactivity' | 'process' | 'activity' ;
points : ids ':' dimensions* id '(' id ')' discipline? ';' ;
discipline : ('common' | 'individual') 'queue' ;

bodyHead : 'body' id 'for' id ';' (isExternal='external' ';')? ;
stateSet : id '=' '[' ids ']' ';' ;

clause
  : kind='from' ids
  | kind='to' ('same' | id)
  | kind='when' id indices* '.' id ('(' ids ')')?
  | kind='any' domain 'do'
  | kind='provided' ('otherwise' | expression)
  | kind='priority' expression
  | kind='delay' '(' expression (',' (expression | isOpenEnded='*'))? ')'
  | kind='name' id ':'
  ;
domain : field (';' field)* ;

// Declarations

local
  : 'label' Number (',' Number)* ';'
  | 'const' constant+
  | 'type' typeDefinition+
  | 'var' variables+
  | routine
  ;
constant : id '=' ('any' type | expression) ';' ;
typeDefinition : id '=' (type | '...') ';' ;
variables : field ';' ;
field : ids ':' type ;

routine
  : signature ';' (directive=('forward' | 'external' | 'primitive') | local* compound) ';' ;
signature : isPure='pure'? kind=('procedure' | 'function') id parameters? (':' type)? ;
parameters : '(' (parameter (';' parameter)*)? ')' ;
parameter : isReference='var'? field | signature ;

type
  : 'packed' type
  | dimensions type
  | kind='record' fields 'end'
  | kind=('set' | 'file') 'of' type
  | kind='^' id
  | '(' ids ')'
  | sum ('..' sum)?
  ;
dimensions : 'array' '[' type (',' type)* ']' 'of' ;
fields : (field (';' field)* (';' variants?)? | variants)? ;
variants : 'case' (id ':')? type 'of' variant (';' variant)* ';'? ;
variant : members ':' '(' fields ')' ;

// Statements

compound : 'begin' statements 'end' ;
statements : statement (';' statement)* ;
statement : (Number ':')? action? ;

action
  : compound
  | kind='if' expression 'then' statement ('else' statement)?
  | kind='case' expression 'of' arm (';' arm)* ';'? (('otherwise' | 'else') statements)? 'end'
  | kind='while' expression 'do' statement
  | kind='repeat' statements 'until' expression
  | kind='for' id ':=' expression direction=('to' | 'downto') expression 'do' statement
  | kind='with' place (',' place)* 'do' statement
  | kind='goto' Number
  | kind='all' domain 'do' statement
  | kind='forone' domain 'suchthat' expression 'do' statement ('otherwise' statement)?
  | kind='output' place arguments?
  | kind='init' place 'with' id arguments?
  | kind=('connect' | 'attach') place 'to' place
  | kind=('disconnect' | 'detach' | 'release' | 'terminate') place
  | place kind=':=' expression
  | id arguments?
  ;
arm : members ':' statement ;

// Expressions

expression : sum (op=('=' | '<>' | '<' | '<=' | '>' | '>=' | 'in') sum)? ;
sum : signedTerm (ops+=('+' | '-' | 'or') signedTerm)* ;
signedTerm : sign=('+' | '-')? factor (ops+=('*' | '/' | 'div' | 'mod' | 'and') signedFactor)* ;
signedFactor : sign=('+' | '-')? factor ;
factor
  : Number | Text
  | id arguments
  | place
  | kind='(' expression ')'
  | kind='not' factor
  | kind='[' members? ']'
  | kind='exist' domain 'suchthat' factor
  ;
members : member (',' member)* ;
member : sum ('..' sum)? ;
place : id suffix* ;
suffix : indices | '.' id | '^' ;
indices : '[' expression (',' expression)* ']' ;
arguments : '(' (argument (',' argument)*)? ')' ;
argument : expression (':' expression)* ;

ids : id (',' id)* ;

// The standard reserves some of these, but people use them as names.
id
  : Word | 'common' | 'default' | 'external' | 'forward' | 'individual' | 'name' | 'primitive'
  | 'queue' | 'timescale'
  ;

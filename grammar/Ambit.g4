// The Ambit language. A parser starts at `file`. There are no actions or predicates, so ANTLR can
// generate one in any of its languages.
//
// Ambit's own reader starts at the rules under "Members" instead, and makes its tokens with the
// quicker lib/Parse/Syntax/Scanner.cpp. test/Parse/grammar.test holds both to this grammar.
grammar Ambit;

// The lexer never makes this. It is a hint that a scanner may give for a '[' whose ']' has no '.',
// ',' or ')' after it, and tells `on open [ok]` from `on Rear[1].open` without looking ahead.
tokens { PlainBracket }

// Files and models

file
  : ByteOrderMark?
    (lts | statechart | moduleSystem | chartComponent | importFile | declaration | ';')* EOF
  ;

lts : 'lts' name '{' (ltsTransition | ltsStates | events | purpose | ';')* '}' ;

statechart
  : 'statechart' name
    '{' (ofState | ofComponent | semantics | importFile | purpose | chartComponent)* '}'
  ;
chartComponent : componentHead (ofState | ofComponent)* '}' ;
chartState : stateTitle ('{' ofState* '}' | ';') ;
ofState
  : chartState | history | initial | stateAction | defer | transition | assumption | instance | ';'
  ;
ofComponent : declaration | invariant | property ;

moduleSystem : 'system' name moduleClass? '{' (ofBody | importFile | purpose)* '}' ;
moduleBody : bodyHead ofBody* '}' ;
ofBody
  : channel | header | moduleBody | points | controlStates | stateSet | initializer
  | moduleTransition | declaration | invariant | ';'
  ;

// Members. The head of a model or state ends at its '{', and members follow up to the matching '}'.
// A reader that asks for them one at a time holds only one member's parse tree, and an error in one
// does not disturb the next. These rules admit misplaced members, so that a message can say so.

topLevel
  : notation=('lts' | 'statechart') name '{'
  | notation='system' name moduleClass? '{'
  | componentHead | importFile | declaration
  ;

ltsMember : arc=ltsTransition | ltsStates | events | purpose | ofCharts ;

chartMember
  : stateHead | history | initial | stateAction | defer | transition
  | semantics | importFile | declaration | invariant | purpose | assumption | property
  | componentHead | instance
  ;

bodyMember
  : channel | header | bodyHead | points | controlStates | stateSet | initializer
  | moduleTransition | importFile | declaration | invariant | purpose | ofCharts
  ;

ofCharts : assumption | property | componentHead | instance ;

stateHead : stateTitle ('{' | ';') ;

wholeExpression : expression EOF ;

// Labelled transition systems

ltsStates : kind=('initial' | 'final' | 'state') ltsName (',' ltsName)* ';' ;

ltsTransition
  : (title=name ':')? source=ltsName '->' target=ltsName (':' text=label)? notes+=annotation* ';'
  ;

label
  : kind=('step' | 'expect' | 'condition') subject=ltsEvent
  | sign='?'? subject=ltsEvent ('/' '!'? outputs+=ltsEvent (',' '!'? outputs+=ltsEvent)*)?
  | '!' outputs+=ltsEvent (',' '!'? outputs+=ltsEvent)*
  ;

ltsEvent : (port=name '.')? event=ltsName ;
ltsName : name | Number ;

annotation : '@' name '(' annotationValue (',' annotationValue)* ')' ;
annotationValue : Text | minus='-'? Number ;

purpose
  : (filter=('accept' | 'reject') 'purpose' | 'purpose' filter=('accept' | 'reject')?)
    name '=' purposeItem+ ';'
  ;
purposeItem : '*' | ltsName ;

// Statecharts

semantics : 'semantics' name ';' ;
invariant : annotation* 'invariant' (name annotation* ':')? expression annotation* ';' ;
assumption : 'assume' pattern ((',' | 'or') pattern)* ':' expression ';' ;

property
  : annotation* 'property' name annotation* ':' 'after' trigger=occurrence
    ( kind='expect' subject=occurrence ('within' delay)?
    | kind='never' subject=occurrence ('until' release=occurrence | 'for' delay)?
    ) annotation* ';'
  ;
occurrence : pattern ('or' pattern)* (('[' | PlainBracket) expression ']')? ;

stateTitle
  : isInitial='initial'? (kind=('parallel' | 'final') 'state'? | kind=('state' | 'region')) name
  ;
componentHead : 'component' name parameters? '{' ;
instance
  : isInitial='initial'? ('region' | 'state') title=name
    (('[' | PlainBracket) index=name 'in' type ']')? ':' component=name arguments? ';'
  ;
history
  : isInitial='initial'? depth=('shallow' | 'deep')? 'history' name ('->' targets action | ';')
  ;
initial : 'initial' '->'? targets action ;
stateAction : kind=('entry' | 'exit') block ;
defer : 'defer' path (',' path)* ';' ;

transition
  : annotation* (name ':')? isLocal='local'?
    (cause guard? ('->' targets)? | guard ('->' targets)? | '->' targets) annotation* action
  ;
cause : 'on' alternative ('or' alternative)* | 'after' window | 'always' ;
window : delay ('..' delay)? ;
alternative : pattern ('and' pattern)* ;
pattern : event=path ('(' (parts+=statePath (',' parts+=statePath)*)? ')')? ;
delay : Number | valueName | '(' expression ')' ;
guard : ('[' | PlainBracket) ('else' | expression) ']' ;
targets : path (',' path)* ;
action : block | ';' ;

// Systems of modules

channel : 'channel' name '(' name ',' name ')' '{' messages* '}' ;
messages : 'by' name (',' name)* ':' message (',' message)* ';' ;
message : name parameters? ;

header : 'module' name parameters? moduleClass? ('{' (points | exports)* '}' | ';') ;
moduleClass : ':' kind=('systemprocess' | 'systemactivity' | 'process' | 'activity') ;
exports : 'export' field (',' field)* ';' ;
points
  : 'ip' names+=name (',' names+=name)* ':' ('array' ('[' | PlainBracket) type ']' 'of')*
    carried=name '(' role=name ')' (discipline=('common' | 'individual') 'queue')? ';'
  ;

bodyHead : 'body' name 'for' name '{' ;
controlStates
  : isFinal='final'? 'state' name ((',' name)* ';' | '{' moduleTransition* '}')
  ;
stateSet : 'stateset' name '=' name (',' name)* ';' ;
initializer : 'initialize' clause* action ;

moduleTransition : annotation* (name ':')? clause+ annotation* action ;
clause
  : kind='any' '(' field (',' field)* ')'
  | kind='from' name (',' name)*
  | kind='on' valueName (('[' | PlainBracket) expression ']')* '.' pattern
  | kind='delay' '(' expression (',' (expression | isOpenEnded='*'))? ')'
  | kind='after' window
  | kind='priority' delay
  | kind='always'
  | kind='->' name
  | guard
  ;

// Declarations

importFile : 'import' Text ';' ;

declaration : values | events | typeDeclaration | routine | strings ;

values : kind=('const' | 'var' | 'sensor' | 'modvar') binding (',' binding)* ';' ;
binding : name (':' type)? ('=' expression)? ;

events : kind=('input' | 'output' | 'event') signature (',' signature)* ';' ;
signature : (port=name '.')? event=name parameters? ;

typeDeclaration
  : 'type' name '=' type ';' | isOpaque='opaque' 'type' name ';'
  | 'enum' name enumerators | 'record' name fields
  ;

routine
  : kind='function' name parameters (':' | '->') type (block | '=' expression ';')
  | isPure='pure'? kind='procedure' name parameters block
  ;
parameters : '(' (parameter (',' parameter)*)? ')' ;
parameter : isReference='var'? field ;

strings : 'strings' Text (',' Text)* ';' ;

type
  : kind='array' ('[' | PlainBracket) type ']' 'of' type
  | kind='set' 'of' type
  | kind='list' ('[' | PlainBracket) expression ']' 'of' type
  | 'enum' enumerators
  | 'record' fields
  | expression ('..' expression)?
  ;
enumerators : '{' name (',' name)* ','? '}' ;
fields : '{' field ((',' | ';') field)* (',' | ';')? '}' ;
field : name (':' type)? ;

// Statements

block : '{' (statement | ';')* '}' ;
body : block | statement ;

statement
  : kind='if' expression body ('else' body)?
  | kind='while' expression body
  | kind='for' ('(' loop ')' | loop) body
  | kind='either' block ('or' block)+
  | kind='return' expression? ';'
  | kind='emit' path arguments? ';'
  | kind='send' path arguments? ('after' delay)? ('as' name)? ';'
  | kind='cancel' name? ';'
  | kind='all' quantifier body
  | kind='forone' quantifier 'suchthat' '(' expression ')' body ('otherwise' body)?
  | kind='output' place arguments? ';'
  | kind='init' place 'with' name arguments? ';'
  | kind=('connect' | 'attach') place 'to' place ';'
  | kind=('disconnect' | 'detach' | 'release' | 'terminate') place ';'
  | kind=('fail' | '...') ';'
  | kind=('var' | 'const') binding (',' binding)* ';'
  | Text ';'
  | valueName arguments ';'
  | place (op=('=' | '+=' | '-=' | '*=' | '/=' | '%=' | '&=' | '|=' | '^=' | '<<=' | '>>=')
           expression | op=('++' | '--')) ';'
  | op=('++' | '--') place ';'
  ;
loop : name ('in' bounds | '=' bounds | ':' type ('=' bounds)?) ;
bounds : expression (direction=('..' | 'downto') expression)? ;
place : valueName suffix* ;
quantifier : '(' name ':' type ')' ;

// Expressions. An earlier alternative binds more tightly, as in C.

expression
  : operand
  | left=expression op=('*' | '/' | '%') right=expression
  | left=expression op=('+' | '-') right=expression
  | left=expression op=('<<' | '>>') right=expression
  | left=expression op=('<' | '<=' | '>' | '>=' | 'in') right=expression
  | left=expression op=('==' | '!=') right=expression
  | left=expression op='&' right=expression
  | left=expression op='^' right=expression
  | left=expression op='|' right=expression
  | left=expression op='&&' right=expression
  | left=expression op='||' right=expression
  | <assoc=right> left=expression op='?' ifTrue=expression ':' ifFalse=expression
  ;
operand : prefixes+=('-' | '!' | '~')* primary suffix* ;
suffix : ('[' | PlainBracket) expression ']' | '.' name ;
primary
  : Number | Text | 'true' | 'false' | '...'
  | 'exist' quantifier 'suchthat' '(' expression ')'
  | valueName arguments?
  | 'in' '(' statePath ')'
  | 'not_yet' '(' pattern ')'
  | '(' expression (':' type)? ')'
  | ('[' | PlainBracket) elements? ']'
  | '{' elements? '}'
  ;
elements : element (',' element)* ','? ;
element : (name (':' | '='))? expression ;
arguments : '(' (expression (',' expression)*)? ')' ;

// Names. Any keyword can be a name; a few need backquotes to name a value in code.

path : absolute='.'? name pathStep* ;
pathStep : ('[' expression ']')? '.' name ;
statePath : path ('[' expression ']')? ;

name
  : valueName | Text
  | 'else' | 'false' | 'for' | 'if' | 'in' | 'not_yet' | 'return' | 'true' | 'while'
  ;

valueName
  : Word | QuotedName
  | 'accept' | 'after' | 'always' | 'and' | 'array' | 'as' | 'cancel' | 'condition' | 'const'
  | 'deep' | 'defer' | 'downto' | 'either' | 'emit' | 'entry' | 'enum' | 'event' | 'exit'
  | 'expect' | 'final' | 'function' | 'history' | 'import' | 'initial' | 'input' | 'invariant'
  | 'local' | 'lts' | 'of' | 'on' | 'or' | 'output' | 'parallel' | 'procedure' | 'purpose'
  | 'record' | 'region' | 'reject' | 'semantics' | 'send' | 'sensor' | 'set' | 'shallow' | 'state'
  | 'statechart' | 'step' | 'strings' | 'type' | 'var'
  | 'assume' | 'component' | 'list' | 'never' | 'opaque' | 'property' | 'until' | 'within'
  | 'activity' | 'all' | 'any' | 'attach' | 'body' | 'by' | 'channel' | 'common' | 'connect'
  | 'delay' | 'detach' | 'disconnect' | 'exist' | 'export' | 'fail' | 'forone' | 'from'
  | 'individual' | 'init' | 'initialize' | 'ip' | 'module' | 'modvar' | 'otherwise' | 'priority'
  | 'process' | 'pure' | 'queue' | 'release' | 'stateset' | 'suchthat' | 'system'
  | 'systemactivity' | 'systemprocess' | 'terminate' | 'to' | 'with'
  ;

// Tokens

Word : Letter WordPart* ;
QuotedName : '`' (Escape | ~[`\\\r\n])* '`' ;
Text : '"' (Escape | ~["\\\r\n])* '"' ;

// `42`, `0xFF`, `1.5s` and `5e-1`, but also `2nd`, which can name a state of an LTS. Where a number
// is used decides which forms are right.
Number : (Hexadecimal | Decimal) Fraction? | Decimal Fraction? [eE] [+\-] [0-9] WordPart* ;

LineComment : '//' ~[\r\n]* -> channel(HIDDEN) ;
BlockComment : '/*' .*? '*/' -> channel(HIDDEN) ;
Space : [ \t\r\n\f\u000B]+ -> channel(HIDDEN) ;
ByteOrderMark : '\uFEFF' ;

fragment Escape : '\\' ~[\r\n] ;
fragment Hexadecimal : '0' [xX] WordPart* ;
fragment Decimal : [1-9] WordPart* | '0' (([0-9_a-wyzA-WYZ] | BeyondAscii) WordPart*)? ;
fragment Fraction : '.' [0-9] WordPart* ;
fragment WordPart : Letter | [0-9] ;
fragment Letter : [_a-zA-Z] | BeyondAscii ;
fragment BeyondAscii : [\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u3040-\uD7FF] ;

// The Ambit language.
//
// A file is a sequence of `topLevel`s. The head of a model or state ends at its '{'; members follow
// up to the matching '}'. The reader asks for them one at a time, so that only one member's parse
// tree is ever in memory, and an error in one member does not disturb the next.
//
// lib/Parse/Syntax/Scanner.cpp makes the tokens. It takes keywords and punctuation from this file.
grammar Ambit;

// A Subscript is a '[' whose ']' has '.' or ')' after it. It tells `on Rear[1].open` from
// `on open [ok]` without looking past every guard.
tokens { Word, QuotedName, Text, Number, Subscript }

// Entry points

topLevel
  : notation=('lts' | 'statechart') name '{'
  | notation='system' name moduleClass? '{'
  | componentHead | importFile | declaration
  ;

ltsMember : edge=ltsTransition | ltsStates | events | purpose | ofCharts ;

chartMember
  : stateHead | history | initial | stateAction | defer | transition
  | semantics | importFile | declaration | invariant | purpose | assumption | property
  | componentHead | instance
  ;

bodyMember
  : channel | header | bodyHead | points | controlStates | stateSet | initializer
  | moduleTransition | importFile | declaration | invariant | purpose | ofCharts
  ;

// Read in the other notations too, so that a message can say where they belong.
ofCharts : assumption | property | componentHead | instance ;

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
occurrence : pattern ('or' pattern)* ('[' expression ']')? ;

stateHead
  : isInitial='initial'? (kind=('parallel' | 'final') 'state'? | kind=('state' | 'region'))
    name ('{' | ';')
  ;
componentHead : 'component' name parameters? '{' ;
instance
  : isInitial='initial'? ('region' | 'state') title=name ('[' index=name 'in' type ']')?
    ':' component=name arguments? ';'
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
guard : '[' ('else' | expression) ']' ;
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
  : 'ip' names+=name (',' names+=name)* ':' ('array' '[' type ']' 'of')*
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
  | kind='on' valueName (('[' | Subscript) expression ']')* '.' pattern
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
  : kind='array' '[' type ']' 'of' type
  | kind='set' 'of' type
  | kind='list' '[' expression ']' 'of' type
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

// Expressions. Operators are grouped afterwards, by the precedences that the printer uses too.

expression
  : operands+=operand (operators+=('*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '<=' | '>'
      | '>=' | 'in' | '==' | '!=' | '&' | '^' | '|' | '&&' | '||') operands+=operand)*
    ('?' ifTrue=expression ':' ifFalse=expression)?
  ;
operand : prefixes+=('-' | '!' | '~')* primary suffix* ;
suffix : ('[' | Subscript) expression ']' | '.' name ;
primary
  : Number | Text | 'true' | 'false' | '...'
  | 'exist' quantifier 'suchthat' '(' expression ')'
  | valueName arguments?
  | 'in' '(' statePath ')'
  | 'not_yet' '(' pattern ')'
  | '(' expression (':' type)? ')'
  | ('[' | Subscript) elements? ']'
  | '{' elements? '}'
  ;
elements : element (',' element)* ','? ;
element : (name (':' | '='))? expression ;
arguments : '(' (expression (',' expression)*)? ')' ;

// Names. Any keyword can be a name; a few need backquotes to name a value in code.

path : absolute='.'? name pathStep* ;
pathStep : (Subscript expression ']')? '.' name ;
statePath : path (Subscript expression ']')? ;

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

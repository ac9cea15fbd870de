" Highlights the Ambit language.
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,192-255

syntax keyword ambitDeclaration assume body channel component const enum event export function
syntax keyword ambitDeclaration history import input invariant ip lts module modvar output procedure
syntax keyword ambitDeclaration property purpose record region semantics sensor state statechart
syntax keyword ambitDeclaration stateset strings system type var
syntax keyword ambitModifier accept activity common deep final individual initial local opaque
syntax keyword ambitModifier parallel process pure queue reject shallow systemactivity
syntax keyword ambitModifier systemprocess
syntax keyword ambitType array list of set
syntax keyword ambitBoolean false true
syntax keyword ambitOperator and exist in not_yet or suchthat
syntax keyword ambitStatement after all always any as attach by cancel condition connect defer
syntax keyword ambitStatement delay detach disconnect downto either else emit entry exit expect
syntax keyword ambitStatement fail for forone from if init initialize never on otherwise priority
syntax keyword ambitStatement release return send step terminate to until while with within

syntax match ambitType "\<\%(bool\|int\|string\)\>"
syntax match ambitNumber "\<\d\w*\%(\.\d\w*\)\="
syntax match ambitAnnotation "@\k\+"
syntax match ambitOperator "->"
syntax match ambitEscape "\\\%(x\x\x\|.\)" contained
syntax region ambitText start=+"+ end=+"+ end=+$+ contains=ambitEscape,@Spell
syntax region ambitQuotedName start=+`+ end=+`+ end=+$+ contains=ambitEscape
syntax match ambitTodo "\<\%(TODO\|FIXME\)\>" contained
syntax region ambitComment start=+//+ end=+$+ contains=ambitTodo,@Spell
syntax region ambitComment start=+/\*+ end=+\*/+ contains=ambitTodo,@Spell
syntax sync minlines=200

highlight default link ambitDeclaration Structure
highlight default link ambitModifier StorageClass
highlight default link ambitType Type
highlight default link ambitBoolean Boolean
highlight default link ambitOperator Operator
highlight default link ambitStatement Statement
highlight default link ambitNumber Number
highlight default link ambitAnnotation PreProc
highlight default link ambitEscape SpecialChar
highlight default link ambitText String
highlight default link ambitQuotedName Identifier
highlight default link ambitTodo Todo
highlight default link ambitComment Comment

let b:current_syntax = 'ambit'

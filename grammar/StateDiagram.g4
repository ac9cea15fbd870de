// The state diagrams of PlantUML and Mermaid, a statement at a time.
//
// lib/Import/Diagram/DiagramScanner.cpp makes the tokens. It drops comments, and gives each line,
// and each part of one that a brace ends, as a statement. A Label is a colon and the rest of its
// line. Keywords may be in any case. Notes and styles that span lines are skipped by the reader.
grammar StateDiagram;

tokens { Word, Text, Arrow, Label, Stereotype, Style, Separator, Other }

plantUmlStatement : (statement | plantUmlDecoration) EOF ;

mermaidStatement : (statement | mention | mermaidDecoration) EOF ;

statement : transition | description | declaration | Separator | open='{' | close='}' ;

transition : left=endpoint Arrow right=endpoint Label? ;

endpoint : (terminal='[*]' | history=('[H]' | '[H*]') | name history=('[H]' | '[H*]')?) trait* ;

description : name Style* Label ;

mention : name trait* ;

declaration : kind=('state' | 'frame') names+=name ('as' names+=name)? trait* Label? open='{'? ;

trait : Stereotype | Style ;

plantUmlDecoration
  : ('note' | 'title' | 'skinparam' | 'hide' | 'show' | 'scale' | 'header' | 'footer' | 'caption'
    | 'legend' | 'left' | 'right' | 'center' | 'top' | 'mainframe' | 'sprite' | 'json' | 'set'
    | 'remove' | 'restore' | 'url' | 'allowmixing' | 'allow_mixing') .*?
  | name '..' name
  ;

mermaidDecoration
  : ('note' | 'title' | 'direction' | 'classdef' | 'class' | 'style' | 'click' | 'hide' | 'scale')
    .*?
  ;

name
  : Word | Text
  | 'allow_mixing' | 'allowmixing' | 'caption' | 'center' | 'class' | 'classdef' | 'click'
  | 'direction' | 'footer' | 'frame' | 'header' | 'hide' | 'json' | 'left' | 'legend' | 'mainframe'
  | 'note' | 'remove' | 'restore' | 'right' | 'scale' | 'set' | 'show' | 'skinparam' | 'sprite'
  | 'state' | 'style' | 'title' | 'top' | 'url'
  ;

// The state diagrams of PlantUML and Mermaid, a statement at a time.
//
// lib/Import/Diagram/DiagramScanner.cpp makes the tokens. It drops comments, and gives each line,
// and each part of one that a brace ends, as a statement. A Label is a colon and the rest of its
// line. Keywords may be in any case. Notes and styles that span lines are skipped by the reader.
grammar StateDiagram;

tokens { Word, Text, Arrow, Label, Stereotype, Style, Bar, Separator, Other }

plantUmlStatement : (statement | plantUmlDecoration) EOF ;

// Mermaid needs nothing between two statements, so each word of a longer name is a state.
mermaidStatement : (statement | mention | mermaidDecoration | item item+) EOF ;

item : transition | description | mention ;

statement
  : transition | description | declaration | Separator | open='{'
  | close=('}' | 'endstate') | close='end' 'state'
  ;

transition : left=endpoint tip? Arrow tip?? right=endpoint Label? ;

// A cross or a circle at an end of the arrow.
tip : 'x' | 'o' ;

endpoint
  : (terminal='[*]' | Bar | history=('[H]' | '[H*]') | name history=('[H]' | '[H*]')?) trait*
  ;

description : name Style* Label ;

mention : name trait* ;

declaration
  : kind=('state' | 'frame') names+=name ('as' names+=name)? trait* Label? open=('{' | 'begin')?
  ;

trait : Stereotype | Style ;

plantUmlDecoration
  : ('note' | 'title' | 'skinparam' | 'hide' | 'show' | 'scale' | 'header' | 'footer' | 'caption'
    | 'legend' | 'left' | 'right' | 'center' | 'top' | 'mainframe' | 'sprite' | 'json' | 'set'
    | 'remove' | 'restore' | 'url' | 'allowmixing' | 'allow_mixing' | 'skin' | 'skinparamlocked'
    | 'footbox' | 'newpage' | 'page' | 'minwidth' | 'rotate' | 'map')
    (~Arrow .*?)?
  | name '..' name
  ;

mermaidDecoration
  : ('note' | 'title' | 'direction' | 'classdef' | 'class' | 'style' | 'click' | 'hide' | 'scale')
    (~Arrow .*?)?
  ;

name
  : Word | Text
  | 'allow_mixing' | 'allowmixing' | 'begin' | 'caption' | 'center' | 'class' | 'classdef' | 'click'
  | 'direction' | 'end' | 'endstate' | 'footbox' | 'footer' | 'frame' | 'header' | 'hide' | 'json'
  | 'left' | 'legend' | 'mainframe' | 'map' | 'minwidth' | 'newpage' | 'note' | 'o' | 'page'
  | 'remove' | 'restore' | 'right' | 'rotate' | 'scale' | 'set' | 'show' | 'skin' | 'skinparam'
  | 'skinparamlocked' | 'sprite' | 'state' | 'style' | 'title' | 'top' | 'url' | 'x'
  ;

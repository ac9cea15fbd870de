;;; ambit-mode.el --- Edit Ambit models  -*- lexical-binding: t -*-

;;; Commentary:

;; Highlights .amb files, and tells Eglot how to start their language server.

;;; Code:

(defconst ambit-keywords
  '("accept" "activity" "after" "all" "always" "and" "any" "array" "as" "assume" "attach" "body"
    "by" "cancel" "channel" "common" "component" "condition" "connect" "const" "deep" "defer"
    "delay" "detach" "disconnect" "downto" "either" "else" "emit" "entry" "enum" "event" "exist"
    "exit" "expect" "export" "fail" "false" "final" "for" "forone" "from" "function" "history"
    "if" "import" "in" "individual" "init" "initial" "initialize" "input" "invariant" "ip"
    "list" "local" "lts" "module" "modvar" "never" "not_yet" "of" "on" "opaque" "or" "otherwise"
    "output" "parallel" "priority" "procedure" "process" "property" "pure" "purpose" "queue"
    "record" "region" "reject" "release" "return" "semantics" "send" "sensor" "set" "shallow"
    "state" "statechart" "stateset" "step" "strings" "suchthat" "system" "systemactivity"
    "systemprocess" "terminate" "to" "true" "type" "until" "var" "while" "with" "within"))

(defvar ambit-mode-syntax-table
  (let ((table (make-syntax-table)))
    (dolist (mark '(?+ ?- ?% ?& ?| ?< ?> ?=))
      (modify-syntax-entry mark "." table))
    (modify-syntax-entry ?/ ". 124b" table)
    (modify-syntax-entry ?* ". 23" table)
    (modify-syntax-entry ?\n "> b" table)
    (modify-syntax-entry ?` "\"" table)
    table))

;;;###autoload
(define-derived-mode ambit-mode prog-mode "Ambit"
  "Major mode for models in the Ambit language."
  (setq-local comment-start "// ")
  (setq-local indent-tabs-mode nil)
  (setq-local font-lock-defaults
              `((("@\\(?:\\sw\\|\\s_\\)+" . font-lock-preprocessor-face)
                 (,(regexp-opt ambit-keywords 'symbols) . font-lock-keyword-face)
                 ("\\_<\\(?:bool\\|int\\|string\\)\\_>" . font-lock-type-face)))))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.amb\\'" . ambit-mode))

(defvar eglot-server-programs)
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(ambit-mode "ambit" "lsp")))

(provide 'ambit-mode)

;;; ambit-mode.el ends here

autocmd BufNewFile,BufRead *.amb setfiletype ambit

# error empty-file

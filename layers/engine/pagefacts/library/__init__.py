"""What `import pagefacts` offers: the functions, their arguments, and the calls that fetch."""

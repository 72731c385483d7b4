#error "this is for another chip"

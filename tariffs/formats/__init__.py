"""Reading the files that staff upload: calendar sheets and lists of sites."""

"""What Larkspur does by itself each day, from the go-live day on."""

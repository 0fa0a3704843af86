"""What a football server, its quarterback and its viewers agree on."""

"""U-Build Sorry!, the relay race through a maze."""

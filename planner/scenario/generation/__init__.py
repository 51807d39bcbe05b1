"""Making scenarios: random tables and armies, and deployment."""

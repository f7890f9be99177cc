"""What every game shares: state, stages, offers, dice requests and events. No I/O."""

"""Settings. The models here are the only home of defaults."""

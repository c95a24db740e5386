"""The engine that judges answers and keeps a student's record. It knows no lesson."""

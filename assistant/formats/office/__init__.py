"""What word processors, spreadsheets and slides share: runs of text, drawings and scripts."""

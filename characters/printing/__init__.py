"""PDFs. Only the views and jobs use Django."""

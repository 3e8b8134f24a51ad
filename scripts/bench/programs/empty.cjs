// Does nothing: its time is Node's own start-up, which is shortest for CommonJS.

// For a page that has nothing to show until some work has ended.
setTimeout(() => location.reload(), 3000);

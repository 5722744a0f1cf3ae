// Hands control back to the learning platform, after a choice or a registration.
document.getElementById("to-platform")?.submit();
if (document.getElementById("registered")) (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");

// A university's sign-in, which is npm's certified oidc-provider with its built-in login form. It prints its address.
import { createServer } from "node:http";
import { createRequire } from "node:module";

const [folder, redirect] = process.argv.slice(2);
const { default: Provider } = await import(createRequire(`${folder}/`).resolve("oidc-provider"));
const server = createServer().listen(0, "127.0.0.1", () => {
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: "quizgen", client_secret: "not a secret", redirect_uris: [redirect] }],
    claims: { email: ["email", "email_verified"] },
    // The login "ada" has a confirmed address. The login "ada?" has typed the same one.
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub.replace("?", "")}@example.edu`, email_verified: !sub.endsWith("?") }),
    }),
  });
  server.on("request", provider.callback());
  console.log(`issuer ${issuer}`);
});

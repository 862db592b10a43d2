import { useSession } from "../../table/session";
import type { View } from "../../transport/types";

type Changes = Record<string, unknown>;

/** Changes some of the table's rules, and answers whether that was done. The changes are worked
 * out when their turn to be sent comes, so that quick ones build on each other. */
export function useChangeRules() {
  const { table, requests } = useSession();
  return (changes: Changes | ((rules: View["rules"]) => Changes)) =>
    requests.change("configure", () => {
      const { rules } = table.view;
      return { rules: { ...rules, ...(typeof changes === "function" ? changes(rules) : changes) } };
    });
}

import { useLoad } from "../../components/loading";
import { stored } from "../../platform/storage";
import { ask } from "../../transport/transport";

/** For an answer that waits until a group's games have been counted. */
export const HISTORY_PATIENCE = { patience: 60_000 };

/** The network that the host chose for invitations, where the computer is on several. */
export const network = stored<string | null>("address", null);

/** This device's groups, which are known by its cookie. The owner's are all that the server holds. */
export const useGroups = () =>
  useLoad(async () => {
    const welcome = await ask("welcome", {});
    const held = welcome.owner ? await ask("holdings", {}) : undefined;
    return { ...welcome, held, groups: held?.groups ?? welcome.groups };
  });

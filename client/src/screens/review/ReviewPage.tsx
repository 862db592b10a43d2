import "./review-page.css";
import type { ComponentChildren } from "preact";
import { Link } from "../../components/Link";
import { LoadedPage } from "../../components/LoadedPage";
import { useLoad } from "../../components/loading";
import { COACH_PATIENCE, looking, Review } from "../../components/Review";
import { say } from "../../language/say";
import { ask } from "../../transport/transport";
import type { GameReview } from "../../transport/types";

export const TableReview = ({ code }: { code: string }) => (
  <ReviewPage load={() => ask("table_review", { code }, COACH_PATIENCE)}>
    <Link class="pill" to={`/t/${encodeURIComponent(code)}`}>
      {say("Back to the table")}
    </Link>
  </ReviewPage>
);

export const StoredReview = ({ rest: game }: { rest: string }) => (
  <ReviewPage load={() => ask("game_review", { game }, COACH_PATIENCE)}>
    <Link class="pill" to={`/history/${encodeURIComponent(game)}`}>
      {say("Back to the game")}
    </Link>
  </ReviewPage>
);

function ReviewPage(props: { load: () => Promise<GameReview>; children: ComponentChildren }) {
  const from = useLoad(props.load);
  return (
    <LoadedPage from={from} title={say("Farkle review")} nav={props.children} meanwhile={looking()}>
      {(game) => (
        <>
          <header class="review-title">
            <h1>{game.review.title}</h1>
            <p class="soft">{game.review.summary}</p>
          </header>
          <Review game={game} />
        </>
      )}
    </LoadedPage>
  );
}

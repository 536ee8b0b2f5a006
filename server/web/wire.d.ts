// What the server sends, as far as the pages read it. docs/protocol.md is the contract.

declare namespace Wire {
  type Direction = "left" | "right" | "up" | "down";
  type Request = { type: string } & Record<string, unknown>;

  interface Variant {
    rules: string;
    size: string;
  }

  interface Server {
    title: string;
    version: string;
    port: number;
    tls: boolean;
    address?: string;
    private: boolean;
  }

  interface Welcome {
    name?: string;
    token?: string;
    has_password: boolean;
    code?: string;
  }

  interface Split {
    tile: number;
    time_ms: number;
  }

  interface Game extends Variant {
    game: string;
    kind: string;
    seq: number;
    board: number[];
    score: number;
    moves: number;
    status: string;
    won: boolean;
    elapsed_ms: number;
    splits: Split[];
    best: number;
    day?: string;
    code?: string;
  }

  interface Moved {
    game: string;
    seq: number;
    board: number[];
    score: number;
    spawn: { cell: number; value: number } | null;
    status: string;
    won: boolean;
    split?: Split;
  }

  interface GameOver {
    game: string;
    reason: string;
    score: number;
    moves: number;
    time_ms: number;
    seed?: string;
    leaderboard?: string;
    rank?: number;
    personal_best: boolean;
  }

  interface RaceSettings extends Variant {
    code: string;
    state: string;
    mode: string;
    seats: number;
    target?: number;
    seconds?: number;
    tiles: string;
    pool?: string;
  }

  interface RacePlayer {
    seat: number;
    name: string;
    bot: boolean;
    connected: boolean;
    ready: boolean;
    wins: number;
    rating?: number;
  }

  interface Race extends RaceSettings {
    round: number;
    players: RacePlayer[];
    host?: number;
    you?: number;
    starts_in_ms: number;
    elapsed_ms: number;
    remaining_ms: number;
  }

  interface Racer {
    seat: number;
    name: string;
    board: number[];
    score: number;
    status: string;
    reason?: string;
  }

  interface Standing {
    place: number;
    seat: number;
    name: string;
    bot: boolean;
    score: number;
    game: string;
    summary: string;
    rating?: number;
    rating_change?: number;
  }

  interface RaceOver {
    code: string;
    round: number;
    you?: number;
    void?: boolean;
    standings: Standing[];
  }

  interface Queued {
    pool: string;
    waiting: number;
    waited_ms: number;
    bot_offered: boolean;
  }

  interface RaceListing extends RaceSettings {
    taken: number;
    names: string[];
    watchers: number;
  }

  interface Leaderboard {
    board: string;
    period: string;
    bots: boolean;
    total: number;
    offset: number;
    entries: { rank: number; name: string; value: number; game: string; at: number }[];
  }

  interface GameSummary extends Variant {
    game: string;
    kind: string;
    score: number;
    moves: number;
    tile: number;
    time_ms: number;
    reason?: string;
    at: number;
    has_replay: boolean;
  }

  interface Rating {
    pool: string;
    rating: number;
    provisional: boolean;
    games: number;
    rank?: number;
    history: { at: number; rating: number }[];
  }

  interface Profile {
    name: string;
    bot: boolean;
    created_at: number;
    games: number;
    bests: { board: string; value: number; rank: number; game: string; at: number }[];
    ratings: Rating[];
    recent: GameSummary[];
  }

  interface Replay extends Variant {
    game: string;
    name: string;
    kind: string;
    seed: string;
    at: number;
    reason: string;
    score: number;
    moves: number;
    board: number[];
    inputs: string;
    times_ms: number[];
  }

  interface Messages {
    welcome: Welcome;
    ok: object;
    notice: { code: string; message: string; name?: string };
    game: Game;
    moved: Moved;
    game_over: GameOver;
    race: Race;
    progress: { code: string; players: Racer[] };
    race_over: RaceOver;
    queued: Queued;
    races: { total: number; races: RaceListing[] };
    leaderboard: Leaderboard;
    leaderboards: { boards: string[] };
    profile: Profile;
    account_export: { name: string; total: number; games: GameSummary[] };
  }

  // The reply to each request that the pages send.
  interface Replies {
    hello: Welcome;
    set_password: object;
    export_account: Messages["account_export"];
    delete_account: object;
    new_game: Game;
    resume_game: Game;
    move: Moved;
    resign: GameOver;
    create_race: Race;
    join_race: Race;
    watch_race: Race;
    start_race: Race;
    add_bot: Race;
    remove_player: Race;
    rematch: Race;
    leave_race: object;
    queue: Queued;
    races: Messages["races"];
    leaderboard: Leaderboard;
    leaderboards: Messages["leaderboards"];
    replay: Replay;
    unsubscribe: object;
    profile: Profile;
  }
}

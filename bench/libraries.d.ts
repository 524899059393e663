// Installed only for `npm run bench`, so the type checker cannot count on finding them.
declare module "behaviortree";
declare module "mistreevous";
declare module "easystarjs";
declare module "@colyseus/schema";
declare module "recast-navigation";
declare module "recast-navigation/generators";

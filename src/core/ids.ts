/** A URL reads "", "." and ".." as steps along its path, however they are escaped. */
export const fitsInAddress = (id: string): boolean => !/^\.{0,2}$/.test(id);

export const addressProblem = (id: string): string | undefined =>
  fitsInAddress(id) ? undefined : `"${id}" cannot be an id, since no address can hold it; choose another`;

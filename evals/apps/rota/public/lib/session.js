/** Who is signed in, as the server last described it. */
export const session = { user: null, cafes: [], today: '' };

export const cafeName = (id) => session.cafes.find((cafe) => cafe.id === id).name;
